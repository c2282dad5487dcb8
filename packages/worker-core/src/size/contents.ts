import type { Asset } from '@cocos-mcp/project-model/kinds';
import type { BundlePlace } from '@cocos-mcp/project-model/size';

export interface BundleContents {
  name: string;
  place: BundlePlace;
  bytes: number;
  /** The part of that which is code. */
  scripts: number;
  /** The bytes of each asset and sub-asset. A built file that is no asset's goes by its name. */
  items: Map<Asset | string, number>;
  /** The assets that it takes from other bundles, with the name of each one's. */
  borrowed: Map<Asset, string>;
}

/** What a build holds, or would hold. */
export interface Contents {
  platform: string;
  bytes: number;
  /** What a mini game downloads before it starts. */
  mainPackage: number;
  bundles: BundleContents[];
}
