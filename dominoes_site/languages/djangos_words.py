"""Django's own messages that a player may read. Naming them here puts them in our catalogues.

Django's Spanish says "usted" in these, and the site says "tú". Its Portuguese misspells "Sáb",
and gives the months capitals.
"""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

MESSAGES = [
    _("Enter a valid email address."),
    _("Enter a whole number."),
    _("Sat"),
    *(_("January"), _("February"), _("March"), _("April"), _("May"), _("June"), _("July")),
    *(_("August"), _("September"), _("October"), _("November"), _("December")),
    _("Ensure this value is greater than or equal to %(limit_value)s."),
    _("Ensure this value is less than or equal to %(limit_value)s."),
    _("Select a valid choice. %(value)s is not one of the available choices."),
    _("Your old password was entered incorrectly. Please enter it again."),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
        "limit_value",
    ),
]
