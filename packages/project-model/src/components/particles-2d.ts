import type { Behaviours } from './behaviour';
import { plainField } from './conversions';

const withVariance = (...names: string[]): string[] => names.flatMap((name) => [name, `${name}Var`]);

const GRAVITY = ['gravity', 'rotationIsDir', ...withVariance('speed', 'tangentialAccel', 'radialAccel')];
const RADIUS = withVariance('startRadius', 'endRadius', 'rotatePerS');
/** The saved fields that a particle file holds too. */
const IN_FILE = [
  ...['_spriteFrame', '_totalParticles', 'duration', 'emissionRate', 'posVar', 'emitterMode'],
  ...withVariance(
    'life',
    'angle',
    '_startColor',
    '_endColor',
    'startSize',
    'endSize',
    'startSpin',
    'endSpin',
  ),
  ...GRAVITY,
  ...RADIUS,
];

export const particles2D: Behaviours = {
  'cc.ParticleSystem2D': {
    setters: { custom: plainField('_custom') },
    switches: [
      { properties: GRAVITY, toggle: 'emitterMode', on: ['GRAVITY'] },
      { properties: RADIUS, toggle: 'emitterMode', on: ['RADIUS'] },
    ],
    overwrites: (target) =>
      target.fields._file && !target.fields._custom
        ? IN_FILE.map((field) => ({ target, field, cure: 'Set custom, or change its file.' }))
        : [],
  },
};
