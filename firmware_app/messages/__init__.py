"""The frozen values that pass between the stages, in the order that a question meets them."""

from firmware_app.messages.errors import DamagedAssetError, GuidepostError
from firmware_app.messages.hearing import SAMPLE_RATE, Hearing, Reading, Samples
from firmware_app.messages.places import Entity, Point, Site, Situation
from firmware_app.messages.reply import Choice, Context, Evidence, Reply, ReplyKind
from firmware_app.messages.request import Act, Feature, Filters, Operation, Request, Target, When

__all__ = [
    "SAMPLE_RATE",
    "Act",
    "Choice",
    "Context",
    "DamagedAssetError",
    "Entity",
    "Evidence",
    "Feature",
    "Filters",
    "GuidepostError",
    "Hearing",
    "Operation",
    "Point",
    "Reading",
    "Reply",
    "ReplyKind",
    "Request",
    "Samples",
    "Site",
    "Situation",
    "Target",
    "When",
]
