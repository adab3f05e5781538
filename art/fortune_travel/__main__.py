from . import cliffs, common, dragon, mountains, rewards, rig, river, snow, sounds

for part in (common, dragon, rig, mountains, snow, cliffs, river, rewards, sounds):
    part.make()
