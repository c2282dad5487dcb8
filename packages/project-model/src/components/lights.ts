import type { Fields } from '../tree/objects';
import type { Behaviour, Behaviours, Switch } from './behaviour';
import { converted, memberOf, plainField } from './conversions';

/** For a light of its own `_size` or, with none, of size 1. */
function lumensPerNit({ _size = 1 }: Fields): number {
  return 4 * (Math.PI * Number(_size)) ** 2;
}

const TEMPERATURE: Switch = { properties: ['colorTemperature'], toggle: 'useColorTemperature', on: true };
const SHADOWS = ['shadowPcf', 'shadowBias', 'shadowNormalBias'];

const WITH_FLUX: Behaviour = {
  switches: [TEMPERATURE],
  setters: {
    luminousFlux: {
      fields: ['_luminanceHDR'],
      alias: true,
      late: true,
      get: (fields) => Number(fields._luminanceHDR) * lumensPerNit(fields),
      set: (fields, flux) => ({ _luminanceHDR: Number(flux) / (lumensPerNit(fields) || 1) }),
    },
  },
  ldrSetters: { luminousFlux: { ...plainField('_luminanceLDR'), alias: true } },
};

const ENABLE_CSM = converted(
  '_csmLevel',
  (level) => level !== 1,
  (on) => (on ? 4 : 1),
);

export const lights: Behaviours = {
  'cc.Light': {
    setters: { baked: { ...memberOf('_staticSettings', '_baked'), alias: true } },
    ldrSetters: { illuminance: plainField('_illuminanceLDR'), luminance: plainField('_luminanceLDR') },
  },
  'cc.DirectionalLight': {
    setters: { enableCSM: ENABLE_CSM },
    switches: [
      TEMPERATURE,
      { properties: [...SHADOWS, 'shadowSaturation', 'shadowDistance'], toggle: 'shadowEnabled', on: true },
      { properties: ['shadowNear', 'shadowFar', 'shadowOrthoSize'], toggle: 'shadowFixedArea', on: true },
    ],
  },
  'cc.PointLight': WITH_FLUX,
  'cc.SphereLight': WITH_FLUX,
  'cc.SpotLight': {
    ...WITH_FLUX,
    switches: [TEMPERATURE, { properties: SHADOWS, toggle: 'shadowEnabled', on: true }],
  },
};
