import type { ComponentValues, NodeSpec } from '@cocos-mcp/contract';

type Values = ComponentValues[string];

/** One of the engine's own UI images. */
export function uiImage(name: string): string {
  return `db://internal/default_ui/default_${name}.png`;
}

export function uiNode(name: string, spec: NodeSpec): NodeSpec {
  return { name, layer: 'UI_2D', ...spec };
}

/** The size mode comes first: in the editor, a frame resizes its node unless the mode is already custom. */
export function sprite(image: string, values: Values = {}): Values {
  return { sizeMode: 'CUSTOM', spriteFrame: uiImage(image), ...values };
}

export function slicedSprite(image: string, values: Values = {}): Values {
  return sprite(image, { type: 'SLICED', ...values });
}

/** A Widget that touches these edges. Flags come first: in the editor, a flag rewrites its margin. */
export function pinnedTo(...edges: ('Top' | 'Bottom' | 'Left' | 'Right')[]): Values {
  return Object.fromEntries([
    ...edges.map((edge) => [`isAlign${edge}`, true]),
    ...edges.map((edge) => [edge.toLowerCase(), 0]),
  ]);
}

export const FILL_PARENT: Values = pinnedTo('Top', 'Bottom', 'Left', 'Right');
