#include "/common.glsl"
uniform sampler2D image;
uniform samplerCube sky;
uniform float strength;
in vec2 uv;
out vec4 fragColor;

void main() {
  fragColor = dimmed(texture(image, uv), strength) + texture(sky, vec3(uv, 1.0));
}
