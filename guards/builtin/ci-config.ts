import { changesFiles } from './support/areas.ts';
import { defineGuard, type Offence, type Scene } from './support/guard.ts';
import { isFixture, shown } from './support/places.ts';

const CI_FOLDER =
  /\/(\.(github|gitea|forgejo)\/(workflows|actions)|\.gitlab\/ci|\.circleci|\.buildkite|\.woodpecker|\.teamcity|\.semaphore|\.azure-pipelines)(\/|$)/i;

const CI_FILE =
  /\/((\.gitlab-ci|\.travis|\.drone|\.cirrus|\.woodpecker|\.?appveyor|azure-pipelines[\w.-]*|bitbucket-pipelines|cloudbuild|buildspec|codemagic|bitrise)\.ya?ml|jenkinsfile(\.\w+)?)$/i;

function changesCi(path: string, scene: Scene): Offence {
  const isCi = (CI_FOLDER.test(path) || CI_FILE.test(path)) && !/\.(md|example|sample)$/i.test(path);
  return isCi && !isFixture(path, scene) && `changes the CI configuration in ${shown(path, scene)}`;
}

export default defineGuard({
  id: 'ci-config',
  standard: 'ask',
  rank: 230,
  area: changesFiles,
  advice: 'CI holds secrets and decides what counts as passing, so check that no test is weakened.',
  write: ({ path, how }, scene) => how !== 'create' && how !== 'attributes' && changesCi(path, scene),
  delete: ({ path }, scene) => changesCi(path, scene),
});
