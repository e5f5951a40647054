struct Part {
    sway: f32,
    alpha_cutoff: f32,
    matrices_per_frame: u32,
    influences: u32,
}

@group(1) @binding(0) var<uniform> part: Part;
@group(1) @binding(1) var poses: texture_2d<f32>;
@group(1) @binding(2) var picture: texture_2d<f32>;
@group(1) @binding(3) var wrapping: sampler;

const POSE_ROW = 512u;
// A silhouette shows only where its cover is this far in front of it.
const COVER_CLEARANCE = 0.55;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) colour: vec4f,
    @location(3) uv: vec2f,
    @location(4) matrices: vec4u,
    @location(5) weights: vec4f,
}

struct Instance {
    // w: scale.
    @location(6) position: vec4f,
    @location(7) rotation: vec4f,
    @location(8) texture_shift: vec2f,
    @location(9) frames: vec2u,
    // a: the flood.
    @location(10) tint: vec4f,
    // The blend between the frames, the wash with none at one half, the opacity, and whether it is lit.
    @location(11) look: vec4f,
}

struct Placed {
    position: vec3f,
    normal: vec3f,
}

// Its columns are the matrix's rows.
fn pose_matrix(frame: u32, matrix: u32) -> mat3x4f {
    let index = frame * part.matrices_per_frame + matrix;
    let at = vec2u(index % POSE_ROW * 3u, index / POSE_ROW);
    return mat3x4f(
        textureLoad(poses, at, 0),
        textureLoad(poses, at + vec2u(1u, 0u), 0),
        textureLoad(poses, at + vec2u(2u, 0u), 0),
    );
}

fn rotated(v: vec3f, rotation: vec4f) -> vec3f {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

fn placed(vertex: Vertex, instance: Instance) -> Placed {
    let still = f32(part.influences == 0u);
    var position = vertex.position * still;
    var normal = vertex.normal.xyz * still;
    var matrices = vertex.matrices;
    var weights = vertex.weights;
    // The test is at the end because a software renderer would run the body once more to meet it at the start.
    var left = i32(part.influences);
    loop {
        var pose = pose_matrix(instance.frames.x, matrices.x);
        if !LOW {
            pose += (pose_matrix(instance.frames.y, matrices.x) - pose) * instance.look.x;
        }
        position += vec4f(vertex.position, 1.0) * pose * weights.x * (1.0 - still);
        normal += vec4f(vertex.normal.xyz, 0.0) * pose * weights.x;
        continuing {
            matrices = matrices.yzwx;
            weights = weights.yzwx;
            left -= 1;
            break if left <= 0;
        }
    }
    var offset = rotated(position, instance.rotation) * instance.position.w;
    // Gusts cross the land as waves, and leaves flutter within them.
    let along_wind = dot(instance.position.xz + offset.xz, WIND);
    let gust = sin(seconds() * 1.5 - along_wind * 0.45) + 0.45 * sin(seconds() * 3.7 + along_wind * 2.3 + offset.y * 2.0);
    offset += vec3f(WIND.x, 0.0, WIND.y) * gust * part.sway * offset.y;
    return Placed(instance.position.xyz + offset, normalize(rotated(normal, instance.rotation)));
}

struct Light {
    shaded: vec3f,
    sunny: vec3f,
}

fn lit(vertex: Vertex, instance: Instance, at: Placed) -> Light {
    let own = vertex.colour.rgb * mix(vec3f(1.0), instance.tint.rgb, vertex.colour.a);
    let colour = mix(own, instance.tint.rgb, instance.tint.a);
    // Walls and legs darken where they meet the ground.
    let low_down = saturate(1.0 - (at.position.y - instance.position.y) * 2.2) * (1.0 - abs(at.normal.y));
    let ambient = ambient_on(at.normal) * (1.0 - 0.22 * low_down * f32(globals.land.z > 0.0));
    let wash = instance.look.y * 2.0 - 1.0;
    let washed = mix(colour, vec3f(select(0.12 + dot(colour, LUMA) * 0.45, 1.2, wash > 0.0)), abs(wash));
    let shaded = washed * mix(vec3f(1.0), ambient, instance.look.w);
    return Light(shaded, shaded + washed * sunlight_on(at.normal) * instance.look.w);
}

// A shadow may be cast by a coarser model than the one that takes it.
fn model_in_shadow_map(at: Placed) -> vec3f {
    return in_shadow_map(at.position, at.normal, globals.sunlight.w * select(3.0, 1.0, HIGH));
}

struct Plain {
    @builtin(position) clip: vec4f,
    @location(0) shaded: vec3f,
    @location(1) sunny: vec3f,
    @location(2) shadow: vec3f,
}

@vertex
fn model_vertex(vertex: Vertex, instance: Instance) -> Plain {
    let at = placed(vertex, instance);
    let clip = globals.world_to_clip * vec4f(at.position, 1.0);
    let light = lit(vertex, instance, at);
    let air = air_at(at.position, clip);
    return Plain(clip, through_air(light.shaded, air), through_air(light.sunny, air), model_in_shadow_map(at));
}

@fragment
fn model_fragment(in: Plain) -> @location(0) vec4f {
    return vec4f(mix(in.shaded, in.sunny, sunshine(in.shadow)), 1.0);
}

struct Textured {
    @builtin(position) clip: vec4f,
    @location(0) shaded: vec3f,
    @location(1) sunny: vec3f,
    @location(2) shadow: vec3f,
    @location(3) air: vec3f,
    // z: the opacity.
    @location(4) uv: vec3f,
}

@vertex
fn textured_vertex(vertex: Vertex, instance: Instance) -> Textured {
    let at = placed(vertex, instance);
    let clip = globals.world_to_clip * vec4f(at.position, 1.0);
    let light = lit(vertex, instance, at);
    let uv = vec3f(vertex.uv + instance.texture_shift, instance.look.z);
    return Textured(clip, light.shaded, light.sunny, model_in_shadow_map(at), air_at(at.position, clip), uv);
}

fn textured_colour(in: Textured) -> vec4f {
    let texel = textureSample(picture, wrapping, in.uv.xy);
    return vec4f(through_air(texel.rgb * mix(in.shaded, in.sunny, sunshine(in.shadow)), in.air), texel.a);
}

@fragment
fn textured_fragment(in: Textured) -> @location(0) vec4f {
    let colour = textured_colour(in);
    if colour.a < part.alpha_cutoff {
        discard;
    }
    return vec4f(colour.rgb, 1.0);
}

@fragment
fn see_through_fragment(in: Textured) -> @location(0) vec4f {
    let colour = textured_colour(in);
    return vec4f(colour.rgb, 1.0) * colour.a * in.uv.z * step(part.alpha_cutoff, colour.a);
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn caster_vertex(vertex: Vertex, instance: Instance) -> Caster {
    let clip = globals.world_to_sun * vec4f(placed(vertex, instance).position, 1.0);
    return Caster(clip, vertex.uv + instance.texture_shift);
}

@fragment
fn caster_fragment(in: Caster) {
    if textureSample(picture, wrapping, in.uv).a < part.alpha_cutoff {
        discard;
    }
}

struct Silhouette {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
}

@vertex
fn silhouette_vertex(vertex: Vertex, instance: Instance) -> Silhouette {
    let at = placed(vertex, instance);
    let to_eye = normalize(globals.eye.xyz - at.position);
    let rim = 1.0 - abs(dot(at.normal, to_eye));
    let colour = mix(instance.tint.rgb, vec3f(1.0), 0.12 + rim * rim * 0.5);
    return Silhouette(globals.world_to_clip * vec4f(at.position + to_eye * COVER_CLEARANCE, 1.0), vec4f(colour, 1.0) * 0.55);
}

@fragment
fn silhouette_fragment(in: Silhouette) -> @location(0) vec4f {
    return in.colour;
}

