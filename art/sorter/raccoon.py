"""The raccoon's rig. It sits on a ball, and has five empty slots for rubbish."""

from . import raccoon_clips
from . import raccoon_parts as parts
from .drawing import GAME
from .rigging import Rig

SIDES = {"left": -1, "right": 1}
SLOTS = ["left_foot", "right_foot", "left_hand", "right_hand", "head"]
TAIL = ["tail_1", "tail_2", "tail_3", "tail_4"]


def _holder(rig: Rig, slot: str, parent: str, x: float, y: float, flip: int = 1) -> None:
    """A piece rocks about its grip, and is centred on its load."""
    rig.bone(f"{slot}_grip", parent, x, y, scaleX=flip)
    rig.bone(f"{slot}_load", f"{slot}_grip", 0, 57)


def _bones(rig: Rig) -> None:
    rig.bone("ball", "root", 0, 64)
    rig.bone("hips", "root", 0, 132)
    rig.bone("body", "hips")
    rig.bone("head", "body", 0, 128)
    rig.bone("face", "head", 0, 84)
    rig.bone("pupils", "face")
    rig.bone("nose", "face", 0, -23)
    rig.bone("mouth", "face", 0, -54)
    _holder(rig, "head", "head", 0, 170)
    rig.bone(TAIL[0], "hips", 2, 14, length=54, rotation=16)
    for parent, name, bend in zip(TAIL, TAIL[1:], (40, 30, 0), strict=False):
        rig.bone(name, parent, 54, length=54, rotation=bend)
    # The left side is the right one in a mirror, so both take the same numbers.
    for side, flip in SIDES.items():
        rig.bone(f"{side}_temple", "head", scaleX=flip)
        rig.bone(f"{side}_ear", f"{side}_temple", 76, 138, rotation=-30)
        rig.bone(f"{side}_brow", f"{side}_temple", 52, 134, rotation=-8)
        rig.bone(f"{side}_shoulder", "body", scaleX=flip)
        rig.bone(f"{side}_arm", f"{side}_shoulder", 44, 108, length=92)
        rig.bone(f"{side}_forearm", f"{side}_arm", 92, length=92)
        rig.bone(f"{side}_hand", f"{side}_shoulder", 206, 160)
        rig.reach(f"{side}_arm", f"{side}_forearm", f"{side}_hand", bend=True)
        _holder(rig, f"{side}_hand", f"{side}_hand", 4, 32, flip)
        rig.bone(f"{side}_hip", "hips", scaleX=flip)
        rig.bone(f"{side}_thigh", f"{side}_hip", 44, 14, length=60)
        rig.bone(f"{side}_shin", f"{side}_thigh", 60, length=60)
        rig.bone(f"{side}_foot", f"{side}_hip", 152, -42)
        rig.bone(f"{side}_sole", f"{side}_foot", rotation=14)
        rig.reach(f"{side}_thigh", f"{side}_shin", f"{side}_foot", bend=False)
        _holder(rig, f"{side}_foot", f"{side}_foot", 52, 40, flip)


def make() -> None:
    rig = Rig(GAME, "raccoon")
    _bones(rig)
    rig.part("shadow", "root", shadow=parts.SHADOW)
    rig.hose("tail", TAIL, "tail", parts.TAIL)
    rig.part("ball", "ball", ball=parts.BALL)
    for side in SIDES:
        rig.hose(f"{side}_arm", [f"{side}_arm", f"{side}_forearm"], "arm", parts.ARM)
        rig.hose(f"{side}_leg", [f"{side}_thigh", f"{side}_shin"], "leg", parts.LEG)
        rig.part(f"{side}_ear", f"{side}_ear", ear=parts.EAR)
    rig.part("body", "body", body=parts.BODY)
    rig.part("scarf", "head", scarf=parts.SCARF)
    rig.part("skull", "head", head=parts.HEAD)
    rig.part("eyes", "face", **parts.EYES)
    rig.part("pupils", "pupils", pupils=parts.PUPILS)
    rig.part("mouth", "mouth", **parts.MOUTHS)
    rig.part("nose", "nose", nose=parts.NOSE)
    for side in SIDES:
        rig.part(f"{side}_brow", f"{side}_brow", brow=parts.BROW)
        rig.part(f"{side}_sole", f"{side}_sole", foot=parts.FOOT)
        rig.part(f"{side}_paw", f"{side}_hand", paw=parts.PAW)
    for slot in SLOTS:
        rig.slot(slot, f"{slot}_load")
    raccoon_clips.add(rig, SLOTS)
    rig.save()
