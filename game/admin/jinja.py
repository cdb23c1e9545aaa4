"""Lets the admin's templates show the tiles and rules that players see."""

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def include_jinja(name: str, **context: object) -> SafeString:
    return SafeString(render_to_string(name, context, using="jinja2"))
