@group(1) @binding(0) var poses: texture_2d<i32>;

const POSE_TEXTURE_WIDTH = 2048u;

struct Instance {
    // w: scale.
    @location(1) position: vec4f,
    // The heading, the blend between the two frames, and the sway.
    @location(2) motion: vec4f,
    @location(3) frames: vec2u,
    // a: the wash, with none at one half.
    @location(4) tint: vec4f,
}

struct Lit {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

fn posed(index: u32) -> mat2x3f {
    let texel = textureLoad(poses, vec2u(index % POSE_TEXTURE_WIDTH, index / POSE_TEXTURE_WIDTH), 0);
    let normal = (vec3i(texel.w) >> vec3u(0u, 5u, 10u)) & vec3i(31);
    return mat2x3f(vec3f(texel.xyz) / 32767.0, vec3f(normal) / 15.0 - 1.0);
}

fn turned(v: vec3f, heading: vec2f) -> vec3f {
    return vec3f(v.x * heading.x - v.z * heading.y, v.y, v.x * heading.y + v.z * heading.x);
}

@vertex
fn model_vertex(@builtin(vertex_index) index: u32, @location(0) paint: vec4f, instance: Instance) -> Lit {
    var pose = posed(instance.frames.x + index);
    if HIGH_QUALITY {
        pose += (posed(instance.frames.y + index) - pose) * instance.motion.z;
    }
    var local = turned(pose[0], instance.motion.xy) * instance.position.w;
    let gust = sin(globals.towards_sun.w * 1.7 + instance.position.x * 0.6 + instance.position.z * 0.37 + local.x);
    local += vec3f(1.0, 0.0, 0.6) * gust * instance.motion.w * local.y;
    let position = instance.position.xyz + local;
    let colour = paint.rgb * mix(vec3f(1.0), instance.tint.rgb, paint.a) * light_on(turned(pose[1], instance.motion.xy));
    let wash = instance.tint.a * 2.0 - 1.0;
    let washed = mix(colour, vec3f(select(0.12 + dot(colour, LUMA) * 0.45, 1.0, wash > 0.0)), abs(wash));
    let seen = through_air(washed, air_at(position));
    return Lit(globals.world_to_clip * vec4f(position, 1.0), seen);
}

@fragment
fn model_fragment(in: Lit) -> @location(0) vec4f {
    return vec4f(in.colour, 1.0);
}
