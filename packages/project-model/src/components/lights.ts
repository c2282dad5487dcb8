import type { Fields } from '../tree/objects';
import type { Behaviour, Behaviours } from './behaviour';
import { converted, memberOf, plainField } from './conversions';

/** For a light of its own `_size` or, with none, of size 1. */
function lumensPerNit({ _size = 1 }: Fields): number {
  return 4 * (Math.PI * Number(_size)) ** 2;
}

const WITH_FLUX: Behaviour = {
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
  'cc.DirectionalLight': { setters: { enableCSM: ENABLE_CSM } },
  'cc.PointLight': WITH_FLUX,
  'cc.SphereLight': WITH_FLUX,
  'cc.SpotLight': WITH_FLUX,
};
