uniform mat4 view_proj;
in vec3 position;
in vec2 texcoord0;
out vec2 uv;

void main() {
  uv = texcoord0;
  gl_Position = view_proj * vec4(position, 1.0);
}
