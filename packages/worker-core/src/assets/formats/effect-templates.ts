/** What differs between the effects that we write. */
interface Template {
  /** The techniques, given the lines of the properties. */
  techniques(properties: string): string;
  /** Programs other than the fragment shader. */
  programs: string;
  /** The fragment shader's includes and inputs. */
  inputs: string;
  /** Declares `uv` and `color`. */
  start: string;
  result: string;
  /** Properties that it always has. */
  own: Record<string, string>;
}

const BLEND = `      blendState:
        targets:
        - { blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha, blendDstAlpha: one_minus_src_alpha }`;

const sprite: Template = {
  techniques: (properties) => `  - passes:
    - vert: vs:vert
      frag: fs:frag
      depthStencilState: { depthTest: false, depthWrite: false }
      rasterizerState: { cullMode: none }
${BLEND}
      properties:${properties}`,
  programs: `CCProgram vs %{
  precision highp float;
  #include <builtin/uniforms/cc-global>

  in vec3 a_position;
  in vec2 a_texCoord;
  in vec4 a_color;
  out vec2 v_uv;
  out vec4 v_color;

  vec4 vert () {
    v_uv = a_texCoord;
    v_color = a_color;
    return cc_matViewProj * vec4(a_position, 1.0);
  }
}%

`,
  // The engine binds the Sprite's picture under this name, in this place.
  inputs: `  #include <builtin/internal/embedded-alpha>

  in vec2 v_uv;
  in vec4 v_color;

  #pragma builtin(local)
  layout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;`,
  start: 'vec4 color = v_color * CCSampleWithAlphaSeparated(cc_spriteTexture, uv);',
  result: 'color',
  own: {},
};

const MESH_PASS = `    passes:
    - vert: legacy/main-functions/general-vs:vert
      frag: fs:frag`;

const unlit: Template = {
  techniques: (properties) => `  - name: opaque
${MESH_PASS}
      properties: &properties${properties}
  - name: transparent
${MESH_PASS}
      depthStencilState: { depthWrite: false }
${BLEND}
      properties: *properties`,
  programs: '',
  inputs: `  #include <legacy/output>

  in vec2 v_uv;
  in vec3 v_position;
  in vec3 v_normal;`,
  start: 'vec4 color = mainColor * texture(mainTexture, uv);',
  result: 'CCFragOutput(color)',
  own: { mainTexture: 'texture', mainColor: '#ffffff' },
};

export const TEMPLATES = new Map(Object.entries({ sprite, unlit }));
