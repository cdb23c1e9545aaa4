from django.db import migrations

REPLACED = {
    "match": ["claimed", "next_id", "rematch_partner", "heard_at", "waiting_since"],
    "seat": [
        "taken_from",
        "hint_count",
        "hinted",
        "last_hint",
        "wants_rematch",
        "declined_rematch",
        "phrase",
        "reacted_at",
    ],
}


class Migration(migrations.Migration):
    dependencies = [("game", "0007_fill_kinds_and_deadlines")]

    operations = [
        migrations.RemoveField(model, name) for model, names in REPLACED.items() for name in names
    ]
