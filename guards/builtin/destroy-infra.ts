import { runs } from './support/areas.ts';
import { matchesCommandTable, named, toolWords } from './support/commands.ts';
import { defineGuard } from './support/guard.ts';

const DESTROYERS = [
  'terraform|tofu|terragrunt|pulumi|cdk|cdktf|vagrant|helmfile destroy',
  'terraform|tofu|terragrunt apply -destroy|--destroy',
  'terraform|tofu|terragrunt state|workspace rm|delete',
  'terragrunt run-all|run destroy',
  'pulumi down',
  'pulumi stack|state rm|delete',
  'serverless|sls|sst remove',
  'sam|eksctl|kind|minikube|kops|amplify|wrangler|skaffold delete',
  'kubectl|oc delete|drain',
  'kubectl|oc replace --force',
  'helm uninstall|delete|del|un',
  'aws * delete-*|terminate-*|deregister-*|purge-*|batch-delete-*',
  'aws s3 rb',
  'aws s3 rm --recursive',
  'aws s3 sync --delete',
  'gsutil rb',
  'gsutil rm -r|-R',
  'gcloud storage rm -r|--recursive',
  'gcloud|az|doctl|hcloud|oci|openstack|linode-cli|scw|k3d|argocd|wrangler|pscale|neonctl ... delete|delete-batch|destroy|purge|terminate !config|configurations|alias|describe|show|list',
  'azd|railway down',
  'rclone purge',
  'heroku destroy|apps:destroy|addons:destroy',
  'fly|flyctl ... destroy|delete',
  'vercel remove|rm',
  'netlify sites:delete',
  'firebase *:delete',
  'supabase projects delete',
  'gh|glab repo delete',
  'docker|podman|nerdctl volume rm|remove|prune',
  'docker|podman|nerdctl system prune|reset',
  'docker stack|service rm',
  'docker|podman compose down -v|--volumes',
  'docker-compose|podman-compose down -v|--volumes',
  'virsh undefine|vol-delete',
  'virsh vol-wipe|pool-delete',
  'colima|limactl|multipass|orb|orbctl|lxc|incus|tart|prlctl|microk8s|rdctl delete|purge|reset|factory-reset',
  'podman|docker machine rm|reset',
  'docker-machine rm',
  'vboxmanage unregistervm --delete*',
  'qm|pct destroy',
  'turso db|group destroy|delete',
  'neon|atlas|xata|upstash|render|koyeb|vultr-cli|civo|exo|ibmcloud|linode|railway|supabase|ddev|influx|convex ... delete|destroy !config|context|help|list',
  'lando destroy',
  'wsl --unregister',
  'remove-az*|remove-ec2*|remove-s3bucket|remove-rds*|remove-cfnstack|remove-vm',
];

const DESTROYING_TOOL =
  /(^|_)(delete|destroy|terminate)_(cluster|stack|instances?|bucket|namespace|deployment|repo|repository|resource_group|volume)$|^(kubectl|terraform)_(delete|destroy)$/;

export default defineGuard({
  id: 'destroy-infra',
  standard: 'ask',
  rank: 180,
  area: runs('terraform tofu terragrunt pulumi cdk kubectl helm aws az gcloud docker'),
  advice: 'Check which account and environment this is; a plan or a dry run shows what would go.',
  run: (run) => matchesCommandTable(run, DESTROYERS) && `destroys infrastructure with ${named(run)}`,
  mcp: ({ name }) => DESTROYING_TOOL.test(toolWords(name)) && `destroys infrastructure with the tool ${name}`,
});
