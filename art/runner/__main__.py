from . import outfits, panda, pictures, props, road, scenery, sounds

for part in (panda, outfits, road, scenery, props, pictures, sounds):
    part.write_all()
