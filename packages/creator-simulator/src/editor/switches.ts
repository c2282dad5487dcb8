/** Where the evidence about Creator is weak or conflicts. Off is one reading and on is the other; see docs/simulator.md. */
export const SWITCHES = [
  'structureMarksDirty',
  'recordingEndsItself',
  'creationKeepsSelection',
  'prefabModeNamesScene',
  'prefabModeStaysClean',
  'polygonIsTraced',
  'resolutionNeedsMessage',
  'outputNameGrows',
  'taskTakesOutputName',
  'buildPausesAssets',
] as const;
export type Switch = (typeof SWITCHES)[number];

/** From a comma-separated list of names, or `all`. */
function switchedOn(list: string): ReadonlySet<string> {
  const names = list === 'all' ? SWITCHES : list.split(',').filter(Boolean);
  const unknown = names.find((name) => !SWITCHES.includes(name as Switch));
  if (unknown) throw new Error(`There is no switch ${unknown}, only ${SWITCHES.join(', ')}.`);
  return new Set(names);
}

const on = switchedOn(process.env.COCOS_MCP_SIMULATOR_SWITCHES ?? '');

export function isOn(name: Switch): boolean {
  return on.has(name);
}
