from typing import Any

from django.db import migrations, models


class WidenField(migrations.AlterField):
    """SQLite keeps text of any length, and would copy every game to change nothing."""

    def database_forwards(
        self, app_label: str, schema_editor: Any, from_state: Any, to_state: Any
    ) -> None:
        if schema_editor.connection.vendor != "sqlite":
            super().database_forwards(app_label, schema_editor, from_state, to_state)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0029_unused_class_warnings"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="earlier_draws",
            field=models.IntegerField(help_text="Null, in older games, is none.", null=True),
        ),
        WidenField(
            model_name="game",
            name="variant",
            field=models.CharField(max_length=32),
        ),
    ]
