const DISC = 0.0;
const RING = 1.0;
const BAR = 2.0;
const BAND = 3.0;
const SMOKE = 4.0;
const FLAME = 5.0;

struct Sprite {
    @location(0) centre: vec3f,
    @location(1) across: vec3f,
    @location(2) along: vec3f,
    @location(3) twist: vec3f,
    @location(4) colour: vec4f,
    // The shape, its parameter, and how far it is lifted towards the eye: if less than nothing, over everything.
    @location(5) shape: vec3f,
}

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat, either) colour: vec4f,
    @location(2) @interpolate(flat, either) shape: vec2f,
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> Corner {
    let place = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let point = sprite.centre + sprite.across * place.x + (sprite.along + sprite.twist * place.x) * place.y;
    let to_eye = globals.eye.xyz - point;
    var clip = globals.world_to_clip * vec4f(point + to_eye * clamp(sprite.shape.z / length(to_eye), 0.0, 0.5), 1.0);
    if sprite.shape.x == BAR {
        // On whole pixels, and as many of them wherever it is, a bar's frame is crisp.
        let half = globals.pixels.xy * 0.5;
        let centre = globals.world_to_clip * vec4f(sprite.centre, 1.0);
        let size = round(abs(clip.xy / clip.w - centre.xy / centre.w) * globals.pixels.xy);
        let first = round((centre.xy / centre.w + 1.0) * half - size * 0.5);
        clip = vec4f((first + size * (place * 0.5 + 0.5)) / half - 1.0, 1.0, 1.0);
    }
    clip.z = select(clip.z, clip.w * 0.9999, sprite.shape.z < 0.0);
    return Corner(clip, place, sprite.colour, sprite.shape.xy);
}

// Colours are multiplied by their alpha. One with less alpha than that adds light.
@fragment
fn sprite_fragment(in: Corner) -> @location(0) vec4f {
    let pixel = fwidth(in.place);
    let edge = max(pixel.x, pixel.y);
    let inside = 1.0 - length(in.place);
    let shape = in.shape.x;
    let parameter = in.shape.y;
    let rising = select(0.012, 0.42, shape == FLAME) * seconds();
    let billow = noise(in.place * 0.17 + vec2f(parameter * 7.3, parameter * 3.1 - rising));
    var colour = vec4f(in.colour.rgb, 1.0);
    if shape == DISC {
        colour *= smoothstep(0.0, max(parameter, edge), inside);
    } else if shape == RING {
        // A dark edge sets it off from any ground.
        let within = min(inside, max(parameter, edge * 1.3) + edge - inside) / edge;
        colour = vec4f(colour.rgb * saturate(within - 0.25), saturate(within + 0.2) * saturate(inside / edge + 0.5));
    } else if shape == BAR {
        let within = (1.0 - abs(in.place)) / pixel;
        let filled = select(vec3f(0.27, 0.2, 0.17), colour.rgb * (1.0 + in.place.y * 0.22), in.place.x < parameter * 2.0 - 1.0);
        colour = vec4f(select(vec3f(0.08, 0.05, 0.04), filled, min(within.x, within.y) > 1.0), 1.0);
    } else if shape == BAND {
        colour *= smoothstep(0.0, max(parameter, pixel.y), 1.0 - abs(in.place.y));
    } else if shape == SMOKE {
        // It thins from its edges inward as it fades.
        let body = inside + (billow.x - 0.6) * 1.1 - (1.0 - in.colour.a) * 0.12;
        let sunny = saturate(0.62 + in.place.y * 0.55 - in.place.x * 0.25 + (billow.z - 0.5) * 1.5);
        let light = mix(vec3f(0.7, 0.73, 0.8), vec3f(1.04, 1.01, 0.96), sunny);
        colour = vec4f(colour.rgb * light, 1.0) * smoothstep(0.0, 0.36, body) * saturate(inside * 6.0) * (2.0 - in.colour.a) * 0.85;
    } else if shape == FLAME {
        let up = in.place.y * 0.5 + 0.5;
        let across = in.place.x + (billow.w - 0.5) * up * 1.3;
        let heat = 1.0 - length(vec2f(across * (1.3 + up * 1.5), (up - 0.27) * select(3.6, 1.3, up > 0.27))) + (billow.x - 0.55) * up * 2.2;
        let fire = mix(colour.rgb, vec3f(1.0, 0.94, 0.6), smoothstep(0.2, 0.7, heat));
        colour = vec4f(fire, 0.8) * smoothstep(0.0, 0.16, heat) * saturate((1.0 - up) * 8.0);
    } else {
        let way = normalize(vec2f(parameter, 1.0 - parameter));
        let turned = abs(vec2f(dot(in.place, way), dot(in.place, vec2f(-way.y, way.x))));
        let heat = saturate(inside * 1.3 - min(turned.x, turned.y) * 1.9 + (billow.z - 0.5) * 0.5) * saturate(inside * 8.0);
        colour = vec4f(mix(colour.rgb, vec3f(1.0, 0.97, 0.75), heat * heat), 0.85) * smoothstep(0.0, 0.45, heat);
    }
    return colour * in.colour.a;
}
