uniform mat4 viewMatrix;
uniform mat4 projectionMatrix;
in vec3 position;
in vec2 texcoord;
in vec4 color;
out vec2 uv;
out vec4 tint;
out vec3 point;

void main() {
  uv = texcoord;
  tint = vec4(color.rgb * color.a, color.a);
  point = vec3(viewMatrix * vec4(position, 1.0));
  gl_Position = projectionMatrix * vec4(point, 1.0);
}
