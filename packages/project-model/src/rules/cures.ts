import type { CheckProblem } from './registry';

const CURES: Record<CheckProblem['kind'], string> = {
  missing_asset: 'Restore the asset with its meta, or replace the reference.',
  missing_script: 'Restore the script with its meta, rebind the component to another, or remove it.',
  broken_handler: 'Point the handler at a method that exists, or remove it.',
  stale_override: 'Restore that part of the prefab, or drop the stale overrides.',
  duplicate_uuid: "Delete the copy's meta and import the copy again.",
  missing_meta: 'Restore the meta if the file is in use, or else import the file.',
  orphan_meta: 'Restore the file, or delete the meta.',
  malformed_prefab: 'Restore the file with Git, or make the node again.',
  bad_reference: 'Set the property again, or restore the file with Git.',
  unreadable: 'Fix the file, or restore it with Git.',
  script_error: 'Correct the script.',
  repeated_class: 'Give one of them another name in @ccclass.',
  orphaned_value: 'Declare the @property again, or rename the saved values to follow it.',
  wrong_value: 'Set the property again, or give it its former type.',
  unset_property: 'Set the property, or test it in the script.',
  missing_component: 'Add the component.',
  conflicting_components: 'Move one of them to a node of its own.',
  missing_module: "Switch the module on in the project's settings.",
  broken_asset: 'Restore the file, or export it again.',
  broken_name: 'Correct the name, or restore what it named.',
  ignored_value: 'Set what it depends on, or take it back.',
  unreachable: 'Bring it within reach of a touch.',
  text_overflow: 'Give the text more room, or shorten it.',
  missing_glyph: 'Change the font or the text.',
};

export function cureOf({ kind, cure }: CheckProblem): string {
  return cure ?? CURES[kind];
}
