from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('game', '0013_count_chances'),
    ]

    operations = [
        migrations.CreateModel(
            name='SiteText',
            fields=[
                ('place', models.CharField(choices=[('notice', 'Notice on every page'), ('privacy', 'Privacy'), ('about', 'About')], max_length=10, primary_key=True, serialize=False)),
                ('text', models.TextField()),
                ('until', models.DateTimeField(help_text='When it comes down by itself.', null=True)),
                ('ruling_number', models.BigIntegerField(help_text='Its line in the audit log.')),
            ],
        ),
        migrations.AlterField(
            model_name='ruling',
            name='kind',
            field=models.CharField(choices=[('hide', 'Hid an entry'), ('replace', 'Replaced a name'), ('bar', 'Barred from the Hall of Fame'), ('refund', 'Took off the boards, with refunds'), ('ban', 'Banned'), ('approve', 'Approved a name'), ('reject', 'Rejected a name'), ('dismiss', 'Closed the reports'), ('end_game', 'Ended a game'), ('end_event', 'Ended a class or an arena'), ('undo', 'Undid a ruling'), ('post', 'Posted a text'), ('take_down', 'Took a text down')], max_length=10, verbose_name='action'),
        ),
    ]
