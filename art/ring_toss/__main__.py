from . import fairground, interface, props, sounds, stall, toys

for part in (toys, props, stall, fairground, interface, sounds):
    part.write_all()
