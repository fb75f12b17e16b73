from django import template

from battles.elite.pages.parts import figures

register = template.Library()

register.filter("figures", figures)
