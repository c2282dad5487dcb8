import type { Fields } from '../tree/objects';
import type { Behaviour, Behaviours } from './behaviour';
import { alias, plainField, withEffect } from './conversions';

const OVERFLOW = { none: 0, resizeHeight: 3 };

const OUTLINE = { color: 'outlineColor', width: 'outlineWidth' };
const SHADOW = { color: 'shadowColor', offset: 'shadowOffset', blur: 'shadowBlur' };

const TEXT: Behaviour = {
  resizesNode: true,
  properties: {
    text: alias('string', plainField('_string')),
    size: alias('number', plainField('_fontSize')),
  },
};

/** A component that switches an effect of its node's Label on when it starts. */
function effect(names: Record<string, string>): Behaviour {
  return { inLabel: { names, label: ({ node }) => node.component('cc.Label'), advice: 'Add a Label.' } };
}

export const label: Behaviours = {
  'cc.Label': {
    ...TEXT,
    setters: {
      font: withEffect('_font', (font) => ({ _isSystemFontUsed: font === null })),
      useSystemFont: withEffect('_isSystemFontUsed', (on): Fields => (on ? { _font: null } : {})),
    },
    switches: [
      { properties: Object.values(OUTLINE), toggle: 'enableOutline', on: true, or: 'cc.LabelOutline' },
      { properties: Object.values(SHADOW), toggle: 'enableShadow', on: true, or: 'cc.LabelShadow' },
    ],
    recomputes: () => ({ _actualFontSize: true }),
    drivesNode({ fields }) {
      if (fields._overflow === OVERFLOW.none) return ['width', 'height'];
      return fields._overflow === OVERFLOW.resizeHeight ? ['height'] : [];
    },
  },
  'cc.LabelOutline': effect(OUTLINE),
  'cc.LabelShadow': effect(SHADOW),
  'cc.RichText': {
    ...TEXT,
    setters: {
      font: withEffect('_font', (font) => ({ _isSystemFontUsed: font === null, _userDefinedFont: font })),
    },
    drivesNode: () => ['width', 'height'],
  },
};
