//! The art of the `water` scene.

use rasterline_assets::{Image, Module, Picture, Result, Sprites, TiledMap, Tint};

use super::colours;

pub fn convert(art: &mut Module) -> Result {
    let open = |name: &str| Image::open(format!("gfx/water/{name}.png"));
    let level = TiledMap::open("gfx/water/ruin.tmx")?;
    let near = level.layers(1..5)?;
    let far = Picture::plain16(&open("far")?, 5..6)?;
    art.add("LEVEL", &level).add("NEAR", &near).add("FAR", &far);

    // Water takes away red, and the more of it there is in the way, the more it hides.
    let shallow =
        |light: Tint| light.multiply([184, 240, 255]).mix([0, 120, 208], 0.24).saturate(1.2);
    let deep = |light: Tint| light.multiply([104, 208, 232]).mix([8, 80, 152], 0.45);
    let dusk = Tint::new().multiply([232, 228, 255]);
    let moonlight = Tint::new().multiply([150, 160, 255]).mix([40, 40, 176], 0.15);
    let lights = [("day", Tint::new(), Tint::new()), ("night", dusk, moonlight)];
    for (time, on_near, on_far) in lights {
        let name = |part| format!("{part}_{}", time.to_uppercase());
        art.add(&name("NEAR"), &on_near.background(16..80, &[near.tiles()])?);
        art.add(&name("FAR"), &on_far.background(80..96, &[far.tiles()])?);
        art.add(&name("WET_NEAR"), &shallow(on_near).background(16..80, &[near.tiles()])?);
        art.add(&name("WET_FAR"), &deep(on_far).background(80..96, &[far.tiles()])?);
        colours::ramp(art, &name("SKY"), &format!("gfx/water/sky-{time}.png"), 256)?;
        colours::ramp(art, &name("DEEP"), &format!("gfx/water/deep-{time}.png"), 256)?;
        let words = Picture::plain16(&open(&format!("words-{time}"))?, 0..1)?;
        art.add(&name("WORDS"), &words);
        crate::screen("water").layers(&near).picture(&far).picture(&words).check()?;
    }
    colours::ramp(art, "PAPER", "gfx/water/paper.png", 48)?;

    let hero = Sprites::new(&open("hero")?, 32, 32)?;
    // The foam, spray and bubbles are saved with the fishes' palette, and so share these twins.
    let fish = Sprites::new(&open("fish")?, 16, 16)?;
    let close = Tint::new().multiply([216, 248, 255]).mix([24, 160, 248], 0.18).saturate(1.3);
    art.add("HERO", &hero).add("WET_HERO", &close.sprites(&hero));
    art.add("FISH", &fish).add("WET_FISH", &close.sprites(&fish));
    crate::sheets(art, "water", &[("foam", 32, 16), ("spray", 32, 16), ("bubble", 8, 8)])
}
