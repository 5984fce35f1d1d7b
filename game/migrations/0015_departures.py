import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('game', '0014_site_texts'),
    ]

    operations = [
        migrations.CreateModel(
            name='Departure',
            fields=[
                ('player', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='departure', serialize=False, to='game.player')),
                ('heir', models.ForeignKey(help_text='Null for a deletion.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='game.player')),
            ],
        ),
    ]
