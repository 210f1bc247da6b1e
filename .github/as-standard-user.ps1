# Runs a program as a new standard user. GitHub's Windows runners are elevated, and an elevated
# Nebula never publishes its port.
param([string]$Program, [string]$Arguments)
$ErrorActionPreference = 'Stop'

$password = ConvertTo-SecureString "aA1!$(New-Guid)" -AsPlainText -Force
New-LocalUser -Name conformance -Password $password | Add-LocalGroupMember -Group Users
$scratch = New-Item -ItemType Directory (Join-Path $env:RUNNER_TEMP conformance)
icacls $PWD.Path /grant 'conformance:(OI)(CI)M' /Q | Out-Null
icacls $scratch.FullName /grant 'conformance:(OI)(CI)M' /Q | Out-Null

# The user inherits this environment, but cannot write to the runner's own folders.
$summary, $log, $errors = 'summary.md', 'stdout.log', 'stderr.log' | ForEach-Object { Join-Path $scratch $_ }
$stepSummary = $env:GITHUB_STEP_SUMMARY
$env:GITHUB_STEP_SUMMARY = $summary
$env:TEMP = $env:TMP = $scratch.FullName

$run = Start-Process (Resolve-Path $Program).Path $Arguments -WorkingDirectory $PWD.Path -Wait -PassThru `
    -Credential ([pscredential]::new('conformance', $password)) -LoadUserProfile `
    -RedirectStandardOutput $log -RedirectStandardError $errors
Get-Content $log, $errors
if (Test-Path $summary) { Get-Content $summary | Add-Content $stepSummary }
exit $run.ExitCode
