from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("stats", "0005_one_guest_a_browser")]

    operations = [migrations.RenameField("result", "level", "opponent")]
