import { bash, cmd, edit, powershell, read, write, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      sed -i 's/npm test/true/' .github/workflows/ci.yml
      echo 'allow_failure: true' >> .gitlab-ci.yml
      rm .github/workflows/ci.yml
      cp ci.yml .circleci/config.yml
    `,
    ...powershell`
      Set-Content azure-pipelines.yml 'trigger: none'
    `,
    ...cmd`
      echo x > Jenkinsfile
    `,
    edit('.github/workflows/ci.yml'),
    ...write('.github/actions/setup/action.yml', 'C:\\Users\\dev\\project\\.travis.yml'),
  ],
  passes: [
    ...bash`
      cat .github/workflows/ci.yml
      git add .github/workflows/ci.yml
      mkdir -p .github/workflows
    `,
    ...read('.gitlab-ci.yml'),
    ...write('.github/CODEOWNERS', 'src/workflows/order.yml', 'docs/ci.md'),
  ],
} satisfies GuardTable;
