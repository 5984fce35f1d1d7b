import{a}from"../../chunks/OJBTNEGN.js";import{t as o}from"../../chunks/AJL5HV7E.js";a(o("board-id"),()=>location.reload());
