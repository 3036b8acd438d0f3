//! A scene loads whatever came before it. Each run starts from power-on, as agb's allocators settle
//! in a long one, and its faults then hide.

use fastrand::Rng;
use rasterline_emulated::{Allocators, Blocks, CHANGE_FRAMES, Console, PLACES, roms};
use rasterline_runner::{FRAME_CYCLES, Keys, Options, Screen};

/// One of the three images, with its scenes and the frames within which a change ends on it.
struct Edition {
    name: &'static str,
    scenes: &'static [(&'static str, usize)],
    patience: u32,
}

const CARTRIDGE: Edition = Edition { name: "rasterline", scenes: &PLACES, patience: CHANGE_FRAMES };
const SLOW_CART: Edition = Edition { name: "rasterline-slow-cart", scenes: &PLACES, patience: 90 };
const MULTIBOOT: Edition = Edition {
    name: "rasterline-multiboot",
    scenes: &[("floor", 1), ("plane", 1), ("wobble", 6)],
    patience: 90,
};

/// A scene, by its index, and its variant.
type Place = (usize, usize);

/// What a change of scene showed.
struct Arrival {
    /// The allocators and the heap, on the last frame before the scene began to load.
    between: (Allocators, Blocks),
    screen: Screen,
}

impl Edition {
    fn places(&self) -> Vec<Place> {
        let variants = |(scene, &(_, count)): (_, &(_, usize))| (0..count).map(move |n| (scene, n));
        self.scenes.iter().enumerate().flat_map(variants).collect()
    }

    fn boot(&self) -> Console {
        let rom = roms::open(format!("target/{}.elf", self.name));
        let mut console = Console::boot(&rom, Options::new());
        console.wait(self.patience);
        console
    }

    /// Goes straight to a place, and plays it until its iris is open. The main loop is held up
    /// while the buttons go down, so it reads them all at once and loads nothing on the way.
    fn jump(&self, console: &mut Console, (from, _): Place, (scene, variant): Place) -> Arrival {
        let count = self.scenes.len();
        let mut presses = match (scene + count - from) % count {
            0 => vec![Keys::L | Keys::R],
            ahead if 2 * ahead <= count => vec![Keys::R; ahead],
            ahead => vec![Keys::L; count - ahead],
        };
        presses.extend(vec![Keys::START; variant]);
        // The iris takes long enough to shut for four presses.
        let stall = if presses.len() > 4 { 2 * presses.len() as u32 - 4 } else { 0 };
        let mut keys = presses.into_iter().flat_map(|key| [key, Keys::NONE]);
        // A stall may end in the middle of a commit, so its frames are not audited.
        console.emulator().stall(stall * FRAME_CYCLES);
        for count in (0..self.patience).take_while(|_| stall > 0) {
            console.hold(keys.next().unwrap_or(Keys::NONE));
            let frame = console.emulator().run_frame_undrawn();
            assert_eq!(frame.crash(), None);
            if count > stall && !frame.lagged {
                break;
            }
        }

        let (lines, mut between) = (console.log().len(), None);
        for _ in 0..self.patience {
            console.hold(keys.next().unwrap_or(Keys::NONE));
            console.frame_undrawn();
            let now = Allocators::of(console);
            // A scene may have no sprites, so the emptiest such frame is the one between two scenes.
            let is_emptiest = between
                .as_ref()
                .is_none_or(|(most, _): &(Allocators, _)| now.tiles.len() >= most.tiles.len());
            if now.sprite_palettes == 0 && now.sprites.free.len() == 1 && is_emptiest {
                between = Some((now, Blocks::of_heap(console)));
            }
            if console.log().len() > lines {
                break;
            }
        }
        assert_eq!(console.log()[lines..], [format!("scene: {}", self.scenes[scene].0)]);
        console.wait(8);
        Arrival { between: between.expect("the sprites were freed"), screen: console.screen() }
    }

    /// From power-on to each place, and from there to each place.
    fn every_pair_loads(
        &self,
        is_panel_open: impl Fn(usize) -> bool,
        mut see: impl FnMut(Place, Screen),
    ) {
        let mut console = self.boot();
        let (power_on, mut expected) = (console.save(), None);
        for (row, first) in self.places().into_iter().enumerate() {
            console.load(&power_on);
            self.jump(&mut console, (0, 0), first);
            // Some sprites are loaded only when the player acts.
            console.hold(Keys::A | Keys::B | Keys::UP | Keys::RIGHT);
            console.wait(30);
            console.hold(Keys::NONE);
            console.wait(2);
            let shut = console.save();
            console.press(Keys::SELECT);
            console.wait(20);
            let open = console.save();
            for (column, second) in self.places().into_iter().enumerate() {
                println!("{first:?}, then {second:?}");
                let is_open = is_panel_open(row + column);
                console.load(if is_open { &open } else { &shut });
                let Arrival { between: (now, _), screen } = self.jump(&mut console, first, second);
                assert_eq!(&now, expected.get_or_insert_with(|| now.clone()));
                if !is_open {
                    see(second, screen);
                }
            }
        }
        // All but the panel's map and 128 tiles, and the ends that agb never hands out.
        let Allocators { maps, tiles, sprites, .. } = expected.unwrap();
        assert_eq!(
            (maps.free, sprites.free),
            (vec![(0x0600_8800, 12 << 10)], vec![(0x0601_0000, 32_736)])
        );
        assert!(tiles.len() >= 511 - 64);
    }

    /// A few presses of L, R, Start and Select, at any moment from power-on, mid-change too.
    fn short_walks_load(&self, walks: u64) {
        let rom = roms::open(format!("target/{}.gba", self.name));
        for seed in 0..walks {
            let mut random = Rng::with_seed(seed);
            // agb leaves a multiboot image's statics to the BIOS, which clears RAM before it loads one.
            let junk = random.bool() && !rom.is_multiboot();
            let mut console = Console::boot(&rom, Options::new().junk(junk));
            console.wait(random.u32(self.patience / 2..self.patience + 15));
            if random.bool() {
                console.press(Keys::SELECT);
            }
            let (count, mut scene) = (self.scenes.len(), 0);
            for _ in 0..random.u32(2..6) {
                let choices = [(Keys::L, count - 1), (Keys::R, 1), (Keys::START, 0)];
                let (key, step) = random.choice(choices).unwrap();
                scene = (scene + step) % count;
                console.press(key);
                console.wait(random.u32(..self.patience + 15));
            }
            console.wait(self.patience);
            assert_eq!(console.scene_name(), Some(self.scenes[scene].0), "walk {seed}");
        }
    }
}

/// Each pair has the panel open on one of the two full images, and shut on the other.
#[test]
fn slow_every_pair_of_places_loads_and_the_second_looks_the_same_after_any_first() {
    let mut screens = std::collections::HashMap::new();
    CARTRIDGE.every_pair_loads(
        |pair| pair % 2 == 1,
        |place, screen| {
            let first = screens.entry(place).or_insert_with(|| screen.clone());
            assert_eq!(first.differing_lines(&screen), [0; 0], "{place:?}");
        },
    );
}

#[test]
fn slow_every_pair_of_places_loads_on_the_slow_cart_image() {
    SLOW_CART.every_pair_loads(|pair| pair % 2 == 0, |_, _| ());
}

#[test]
fn slow_every_pair_of_places_loads_on_the_multiboot_image() {
    for is_open in [false, true] {
        MULTIBOOT.every_pair_loads(|_| is_open, |_, _| ());
    }
}

#[test]
fn slow_short_walks_from_power_on_load_every_scene_that_they_meet() {
    CARTRIDGE.short_walks_load(50);
    SLOW_CART.short_walks_load(12);
    MULTIBOOT.short_walks_load(12);
}

/// agb's tables of tiles and sprites grow to suit the largest scene so far, and never shrink. So the
/// heap has the same room between scenes only from the second tour on.
#[test]
fn slow_leaving_any_scene_gives_back_all_of_its_heap() {
    for edition in [CARTRIDGE, MULTIBOOT] {
        let (mut console, mut places) = (edition.boot(), edition.places());
        let [first, second] = [1, 2].map(|seed| {
            Rng::with_seed(seed).shuffle(&mut places);
            // Always back to the first scene, as the next one's colours are on the heap by then.
            Vec::from_iter(places.iter().map(|&place| {
                edition.jump(&mut console, (0, 0), place);
                edition.jump(&mut console, place, (0, 0)).between.1
            }))
        });
        let largest = Vec::from_iter(first.iter().chain(&second).map(Blocks::largest));
        println!("{}: the largest free block after each scene: {largest:?}", edition.name);
        let room = |heap: &Blocks| (heap.total(), heap.largest());
        second.iter().for_each(|heap| assert_eq!(room(heap), room(&second[0])));
    }
}

/// The ROM's scenes each take all that agb has. Its buttons say how many maps it makes before its
/// `Raster`, and B has it drop every other one.
#[test]
fn a_games_scenes_may_each_fill_video_memory_in_any_order() {
    let rom = roms::program("scenes");
    let (one, two, four) = (Keys::RIGHT, Keys::UP, Keys::A);
    for keys in [Keys::NONE, one, one | two | Keys::B, two | four, one | two | four] {
        let mut console = Console::boot(&rom, Options::new());
        console.hold(keys);
        while console.log().is_empty() {
            console.frame_undrawn();
        }
        assert_eq!(console.log(), ["all loaded"]);
    }
}
