from django.template import engines


def macros(name):
    return engines["jinja2"].env.get_template(name).module
