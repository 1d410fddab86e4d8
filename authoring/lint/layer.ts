import type { Finding } from '../../core/findings.ts';
import type { Exceptions } from '../../core/secrets/scan.ts';
import { isPack } from '../../core/sources/layers.ts';
import type { Layer } from '../../core/sources/model.ts';
import { readPackRecord } from '../../core/sources/pack-record.ts';
import { fileFindings, type PathTest } from './files.ts';

/** The checks of each file in a layer. A dead link in a pack does no harm and is not ours to mend, so it only warns. */
export async function layerFileFindings(layer: Layer, has: PathTest, exceptions: Exceptions): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { path, bytes } of layer.files)
    findings.push(...(await fileFindings(`${layer.root}/${path}`, bytes, has, exceptions)));
  if (!isPack(layer)) return findings;
  return [
    ...(readPackRecord(layer).findings ?? []),
    ...findings.map((each): Finding =>
      each.code === 'dead-link' ? { ...each, severity: 'warning', fix: "Tell the pack's author." } : each,
    ),
  ];
}
