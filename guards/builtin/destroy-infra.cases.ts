import { bash, cmd, mcp, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      terraform -chdir=infra destroy
      tofu apply -destroy -auto-approve
      pulumi destroy --yes
      npx cdk destroy
      kubectl -n prod delete deployment api
      helm uninstall shop
      aws --profile prod ec2 terminate-instances --instance-ids i-1
      aws s3 rm s3://shop-assets --recursive
      gcloud compute instances delete web-1
      docker volume prune -f
      docker compose down -v
      gh repo delete acme/shop --yes
      kubectl -n get delete pods --all
      kubectl replace --force -f app.yml
    `,
    ...powershell`
      az group delete --name shop --yes
      Remove-AzResourceGroup -Name shop -Force
    `,
    ...cmd`
      kubectl delete namespace shop
    `,
    mcp('aws', 'delete_stack'),
  ],
  passes: [
    ...bash`
      terraform plan -destroy
      terraform validate
      kubectl get pods -l job=delete
      kubectl delete pod api --dry-run=client
      kubectl auth can-i delete pods
      aws s3 ls
      docker compose down
      docker volume ls
      helm list
      kubectl -n delete get pods
      az vm show --name delete -g destroy
      gcloud help compute instances delete
      aws ec2 delete-volume help
      gcloud compute instances describe delete
    `,
    ...powershell`
      Get-AzResourceGroup
    `,
  ],
} satisfies GuardTable;
