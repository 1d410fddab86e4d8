# Reads a JSON list of scripts and prints, for each, whether it is valid and the commands in it. Nothing is run.
$results = foreach ($script in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
    $problems = $null
    $tree = [System.Management.Automation.Language.Parser]::ParseInput($script, [ref]$null, [ref]$problems)
    $commands = $tree.FindAll({ $args[0] -is [System.Management.Automation.Language.CommandAst] }, $true)
    @{ valid = $problems.Count -eq 0; names = @($commands | ForEach-Object { $_.GetCommandName() } | Where-Object { $_ }) }
}
ConvertTo-Json -InputObject @($results) -Compress -Depth 3 -EscapeHandling EscapeNonAscii
