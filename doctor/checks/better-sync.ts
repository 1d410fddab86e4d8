import { warning } from '../../core/findings.ts';
import { sameJson } from '../../core/formats/json.ts';
import { chooseLayoutFor, chooseToolFiles } from '../../wiring/repo/choices.ts';
import type { DoctorCheck } from '../check.ts';

/** The user's own files have changed since the last sync, and another would lay things out differently. */
export const betterSyncCheck: DoctorCheck = ({ root, own, config, manifest, instructions, proof }) => {
  if (!proof.rendered || config.private) return [];
  const layout = chooseLayoutFor(own, config.agents, instructions);
  const ignoreFiles = chooseToolFiles(
    root,
    own,
    Object.keys(manifest.files).map((path) => ({ kind: 'file', path, content: '' })),
  );
  const fix = 'Run `valox sync`.';
  return [
    ...(sameJson(layout, manifest.layout)
      ? []
      : [
          warning(
            'better-layout',
            "The repo's own instruction files have changed, and a sync would deliver the rules better.",
            { fix },
          ),
        ]),
    ...ignoreFiles
      .filter((path) => !manifest.ignoreFiles.includes(path))
      .map((path) =>
        warning('formatter-unaware', "A tool here is not yet told to leave Valox's files alone.", {
          path,
          fix,
        }),
      ),
  ];
};
