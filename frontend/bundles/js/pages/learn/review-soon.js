import{a}from"../../chunks/7Y4OTCPC.js";import{t as o}from"../../chunks/SHDS6VCF.js";a(o("board-id"),()=>location.reload());
