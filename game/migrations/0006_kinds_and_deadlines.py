"""The new columns and tables. 0007 fills them, and 0008 drops what they replace."""

import django.utils.timezone
from django.db import migrations, models

CASCADE = django.db.models.CASCADE
LEVELS = [("easy", "Easy"), ("normal", "Normal"), ("hard", "Hard"), ("expert", "Expert")]


class Migration(migrations.Migration):
    dependencies = [("game", "0005_coach")]

    operations = [
        migrations.AddField(
            "match",
            "kind",
            models.CharField(
                choices=[
                    ("solo", "Against computers"),
                    ("friends", "Among friends"),
                    ("filled", "An invitation that computers filled"),
                ],
                default="solo",
                max_length=8,
            ),
        ),
        migrations.AddField(
            "match",
            "round_number",
            models.PositiveSmallIntegerField(default=0, help_text="0 until the first deal."),
        ),
        migrations.AddField(
            "match",
            "ending",
            models.CharField(
                blank=True,
                choices=[
                    ("played-out", "A side reached the target"),
                    ("resigned", "A player resigned"),
                    ("claimed", "The win was claimed from a quiet player"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            "match",
            "deadline",
            models.DateTimeField(
                blank=True, help_text="When the player on turn runs out of time.", null=True
            ),
        ),
        migrations.AddIndex(
            "match",
            models.Index(
                condition=models.Q(deadline__isnull=False),
                fields=["deadline"],
                name="match_deadline",
            ),
        ),
        migrations.AddField(
            "seat",
            "name",
            models.CharField(blank=True, help_text="The one they played under.", max_length=150),
        ),
        migrations.AddField(
            "seat",
            "name_kind",
            models.CharField(
                blank=True,
                choices=[
                    ("nickname", "A guest’s nickname"),
                    ("namesake", "A nickname that reads like an account’s name"),
                    ("account", "An account’s name"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddField(
            "seat",
            "seen_at",
            models.DateTimeField(
                blank=True, help_text="About when they last had this table open.", null=True
            ),
        ),
        migrations.AddField(
            "seat",
            "absence_seq",
            models.PositiveIntegerField(
                blank=True, help_text="The match’s seq when they last went or came back.", null=True
            ),
        ),
        migrations.RenameField("seat", "hints", "hint_count"),
        migrations.RenameField("seat", "reaction", "phrase"),
        migrations.AlterField(
            "seat", "level", models.CharField(blank=True, choices=LEVELS, max_length=8)
        ),
        migrations.AlterField(
            "levelsettings",
            "level",
            models.CharField(
                choices=LEVELS, editable=False, max_length=8, primary_key=True, serialize=False
            ),
        ),
        migrations.CreateModel(
            "Heartbeat",
            [
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                (
                    "well_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="A server last ran and saved."
                    ),
                ),
                (
                    "reached_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="A table last got through."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "Hint",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.ForeignKey("game.seat", CASCADE, related_name="hints")),
                ("round_number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("moves_before", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("move", models.CharField(blank=True, max_length=9)),
                ("reasons", models.JSONField(blank=True, default=list)),
            ],
        ),
        migrations.CreateModel(
            "Reaction",
            [
                (
                    "seat",
                    models.OneToOneField(
                        "game.seat",
                        CASCADE,
                        primary_key=True,
                        related_name="reaction",
                        serialize=False,
                    ),
                ),
                (
                    "phrase",
                    models.CharField(
                        choices=[
                            ("good-luck", "Good luck"),
                            ("well-played", "Well played"),
                            ("ouch", "Ouch"),
                            ("ha", "Ha ha!"),
                            ("your-turn", "Your turn!"),
                            ("thinking", "Let me think"),
                            ("good-game", "Good game"),
                            ("one-more", "One more?"),
                        ],
                        max_length=12,
                    ),
                ),
                ("said_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.RenameField("match", "rematch_id", "next_id"),
        migrations.CreateModel(
            "Rematch",
            [
                (
                    "match",
                    models.OneToOneField(
                        "game.match",
                        CASCADE,
                        primary_key=True,
                        related_name="rematch",
                        serialize=False,
                    ),
                ),
                (
                    "asked",
                    models.JSONField(blank=True, default=list, help_text="The seats that want it."),
                ),
                (
                    "declined",
                    models.JSONField(blank=True, default=list, help_text="The seats that said no."),
                ),
                (
                    "host_partner",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Who is to partner seat 0, if partners change.",
                        null=True,
                    ),
                ),
                ("started_id", models.CharField(blank=True, max_length=16)),
            ],
        ),
    ]
