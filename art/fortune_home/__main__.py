from . import cast, cover_dragon, cover_pictures, interface, ornaments, sounds, village

for module in (cast, village, ornaments, interface, sounds, cover_pictures, cover_dragon):
    module.write_all()
