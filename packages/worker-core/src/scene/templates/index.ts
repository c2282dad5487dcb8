import type { NodeSpec } from '@cocos-mcp/contract';
import { CONTROL_TEMPLATES } from './controls';
import { SCROLLING_TEMPLATES } from './scrolling';
import { UI_TEMPLATES } from './ui';
import { WORLD_TEMPLATES } from './world';

/** The nodes of Creator's Create menu. A reference is a path from the node that holds the component. */
export const NODE_TEMPLATES: Record<string, NodeSpec> = {
  Empty: { name: 'Node' },
  ...UI_TEMPLATES,
  ...CONTROL_TEMPLATES,
  ...SCROLLING_TEMPLATES,
  ...WORLD_TEMPLATES,
};
