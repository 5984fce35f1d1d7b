var e=t=>[gettext("The final"),gettext("Semi-finals"),gettext("Quarter-finals")][t??-1];export{e as a};
