from . import backdrops, bins, creatures, interface, raccoon, rubbish, sounds

for module in (backdrops, bins, creatures, interface, raccoon, rubbish, sounds):
    module.make()
