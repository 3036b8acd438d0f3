//! The other vehicles, which keep to their lanes.

use agb::fixnum::{Num, num};
use agb::rng::RandomNumberGenerator;
use rasterline::{art::RoadObject, effects::Road};

use super::art::COURSE;
use super::billboards::VEHICLES;
use super::car::{Car, travel};
use crate::scene::{Sound, Sounds};

const COUNT: usize = 5;
/// The middle of each lane, and the km/h of those in it.
const LANES: [(i32, i32); 3] = [(-88, 140), (0, 125), (88, 110)];
/// Two vehicles touch when they are this close, in steps and in pixels.
const LENGTH: Num<i32, 8> = Num::from_raw(160);
const WIDTH: i32 = 54;
/// A vehicle that is this many steps behind the car, or ahead, is used again.
const GONE: [i32; 2] = [-3, 160];

#[derive(Clone, Copy)]
struct Vehicle {
    /// Steps ahead of the car.
    lead: Num<i32, 8>,
    lane: usize,
    kind: u16,
}

pub struct Traffic {
    vehicles: [Vehicle; COUNT],
    /// Where the car was at the last update.
    origin: Num<i32, 8>,
    random: RandomNumberGenerator,
    /// The lane that the car makes for while it drives itself.
    chosen: usize,
}

impl Traffic {
    pub fn new(car: &Car) -> Self {
        let vehicles = core::array::from_fn(|n| Vehicle {
            lead: Num::new(2 + 14 * n as i32),
            lane: [2, 0, 1][n % 3],
            kind: VEHICLES.start + n as u16,
        });
        Self { vehicles, origin: car.position, random: RandomNumberGenerator::new(), chosen: 1 }
    }

    /// Runs a frame, after the car's. Returns how many vehicles the car has got past, which is
    /// negative if they got past it.
    pub fn update(&mut self, car: &mut Car, sounds: &mut Sounds) -> i32 {
        let gained = COURSE.wrap(car.position - self.origin);
        self.origin = car.position;
        let mut passed = 0;
        for index in 0..COUNT {
            let Vehicle { lead: before, lane, .. } = self.vehicles[index];
            let (x, speed) = LANES[lane];
            let mut lead = before + travel(speed) - gained;
            if (car.x.floor() - x).abs() < WIDTH {
                if (num!(0)..LENGTH).contains(&lead) && car.speed() > speed {
                    car.bump(x, speed, sounds);
                } else if (num!(-2.5)..num!(0)).contains(&before) {
                    // One that is close behind brakes, so that it does not hide the car.
                    lead = lead.min(before - num!(0.06));
                }
            }
            if before > num!(0) && lead <= num!(0) {
                sounds.play(Sound::Pass);
            }
            passed += i32::from(before > num!(0)) - i32::from(lead > num!(0));
            self.vehicles[index].lead = lead;
            if !(GONE[0]..GONE[1]).contains(&lead.floor()) {
                self.renew(index);
            }
        }
        passed
    }

    /// Puts a vehicle out of sight ahead, and clear of the others.
    fn renew(&mut self, index: usize) {
        let random = self.random.next_i32() as u16 as usize;
        let mut lead = Num::new(Road::REACH + (random & 7) as i32);
        while self.vehicles.iter().any(|other| (other.lead - lead).abs() < num!(10)) {
            lead += 5;
        }
        let kind = VEHICLES.start + ((random >> 8) % VEHICLES.len()) as u16;
        self.vehicles[index] = Vehicle { lead, lane: (random >> 3) % LANES.len(), kind };
    }

    /// The middle of the lane for a car that drives itself: its own, until that is blocked and the
    /// next is clearer.
    pub fn free_lane(&mut self, car: &Car) -> i32 {
        let mut clear = [Road::REACH; 3];
        for Vehicle { lead, lane, .. } in self.vehicles.iter().filter(|other| other.lead > -LENGTH)
        {
            clear[*lane] = clear[*lane].min(lead.floor());
        }
        let is_settled = (car.x.floor() - LANES[self.chosen].0).abs() < WIDTH;
        let next = if self.chosen != 1 { 1 } else { 2 * usize::from(clear[2] > clear[0]) };
        if is_settled
            && (clear[self.chosen] < 10 || next == 1)
            && clear[next] > clear[self.chosen].min(14)
        {
            self.chosen = next;
        }
        // Short of the lane's middle, so that a bend does not throw it on the verge.
        LANES[self.chosen].0 * 7 / 8
    }

    /// All that is on the road.
    pub fn objects(&self, car: RoadObject) -> [RoadObject; COUNT + 1] {
        let mut objects = [car; COUNT + 1];
        for (object, &Vehicle { lead, lane, kind }) in objects[1..].iter_mut().zip(&self.vehicles) {
            *object = RoadObject { position: self.origin + lead, x: LANES[lane].0 as i16, kind };
        }
        objects
    }
}
