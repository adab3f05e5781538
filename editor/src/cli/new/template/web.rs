// The game's web player, which `myrio export --web` builds.

fn main() {
    myrio_player::play_in_page(game::registry);
}
