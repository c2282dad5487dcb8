import type { Fields, SceneComponent } from '../tree/objects';
import { assetUuidOf } from '../tree/values';
import type { Behaviour, Behaviours, Ignored, Surroundings } from './behaviour';
import { paintsForButton } from './button';
import { alias, plainField, withEffect } from './conversions';

const OVERFLOW = { none: 0, resizeHeight: 3 };

const CACHE_CHARACTERS = 2;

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

/** A bitmap font is drawn as it is, and a cached character takes only an outline. */
function effectsThatAreNotDrawn({ fields }: SceneComponent, { assets }: Surroundings): Ignored[] {
  const font = assets.byUuid(assetUuidOf(fields._font) ?? '');
  const isBitmap = font?.type === 'cc.BitmapFont' || font?.type === 'cc.LabelAtlas';
  if (!isBitmap && fields._cacheMode !== CACHE_CHARACTERS) return [];
  const [why, cure] = isBitmap ? ['a bitmap font', 'a TTF or system font'] : ['cacheMode CHAR', 'BITMAP'];
  return ['isBold', 'isItalic', 'isUnderline', 'enableShadow', ...(isBitmap ? ['enableOutline'] : [])]
    .filter((name) => fields[`_${name}`] === true)
    .map((name) => ({
      field: `_${name}`,
      message: `${name} is not drawn with ${why}. Use ${cure}, or switch it off.`,
    }));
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
      { properties: ['underlineHeight'], toggle: 'isUnderline', on: true },
      { properties: ['enableWrapText'], toggle: 'overflow', on: ['CLAMP', 'SHRINK'] },
      { properties: ['fontFamily'], toggle: 'useSystemFont', on: true },
    ],
    followUp: paintsForButton,
    overwrites: (target) => [
      { target, field: '_actualFontSize', cure: 'Set its fontSize.' },
      { target, field: '_isSystemFontUsed', value: !target.fields._font, cure: 'Set its font.' },
    ],
    ignores: effectsThatAreNotDrawn,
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
