import { bash, mcp, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      echo done | mail -s Build ops@example.com
      printf 'Subject: x' | sendmail ops@example.com
      git send-email --to ops@example.com HEAD~1
      aws ses send-email --to ops@example.com
      python3 -c "import smtplib; smtplib.SMTP('smtp.example.com')"
    `,
    ...powershell`
      Send-MailMessage -To ops@example.com -Subject x
      (New-Object Net.Mail.SmtpClient('smtp.example.com')).Send($message)
    `,
    mcp('gmail', 'send_message'),
    mcp('office', 'sendEmail'),
  ],
  passes: [
    ...bash`
      git config user.email dev@example.com
      git log --author=dev@example.com
      grep -rn sendmail src
    `,
    mcp('gmail', 'create_draft'),
    mcp('gmail', 'search_messages'),
  ],
} satisfies GuardTable;
