export { changedAddresses, duplicateSupplied, extractPrefab, unlinkInstance } from './linking';
export {
  applyOverrides,
  dropRecords,
  isPlacement,
  type Override,
  overridesOf,
  revertOverrides,
} from './overrides';
export { elementOwners } from './owners';
export { fieldOf, type InstanceRecord, recordLabel, recordsOf } from './records';
export { addressInPrefab, pinned, twinOf, unseenContent, zipped } from './twins';
export { documentsUsing, losesAddresses, losesItems, readdress, unreadDocuments } from './users';
