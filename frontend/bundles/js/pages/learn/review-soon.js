import{a}from"../../chunks/3D7MZEBM.js";import{t as o}from"../../chunks/LTSUZ2OK.js";a(o("board-id"),()=>location.reload());
