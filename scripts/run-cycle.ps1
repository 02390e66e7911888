<#
.SYNOPSIS
What Task Scheduler starts: run-cycle.ps1 [-Workspace DIR] [-Node EXE] [options of "cyclegate run"]

.DESCRIPTION
It runs one cycle. If Cyclegate does not get as far as announcing an ending, because Node or
node_modules is missing or broken or the wrapper was killed, this script sends tier 3 itself.
Keep this file ASCII: Windows PowerShell 5.1 reads a script without a byte order mark as ANSI.
#>
[CmdletBinding(PositionalBinding = $false)]
param(
  [Parameter(Position = 0)] [string] $Workspace,
  [string] $Node = 'node',
  [Parameter(ValueFromRemainingArguments = $true)] [string[]] $Options = @()
)

# The first option lands here when no workspace is named.
if ($Workspace -like '-*') { $Options = @($Workspace) + $Options; $Workspace = '' }
$named = [array]::IndexOf($Options, '--workspace')
if ($named -ge 0) { $Workspace = $Options[$named + 1] }
$Workspace = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($(if ($Workspace) { $Workspace } else { '.' }))
# Windows PowerShell would pass on "C:\my folder\" with its closing quote escaped.
$Workspace = $Workspace -replace '(?<=[^:])\\$'
$hasSettings = [IO.File]::Exists([IO.Path]::Combine($Workspace, 'cyclegate.config.json'))

# The environment's value, else that of .env, in every spelling that config/env.ts takes.
# Names ignore case, as on Windows they do. ReadAllLines knows UTF-16 and byte order marks.
function Get-Setting([string] $Name) {
  $value = "$([Environment]::GetEnvironmentVariable($Name))".Trim()
  $file = [IO.Path]::Combine($Workspace, '.env')
  if ($value -or -not [IO.File]::Exists($file)) { return $value }
  foreach ($line in [IO.File]::ReadAllLines($file)) {
    # What is left of lines that >> added in UTF-16, and cmd's set "NAME=value".
    $plain = $line -replace '[\x00\ufeff\ufffd]' -replace '^\s*set\s+"([^"=]+=)', '$1"'
    if ($plain -notmatch ('^\s*(export\s+|set\s+|\$env:)?' + $Name + '\s*[=:]\s*(.*)')) { continue }
    $raw = $Matches[2]
    $value = if ($raw -match '^["''`\u201c\u2018]([^"''`\u201d\u2019]*)') { $Matches[1] } else { $raw -replace '#.*' }
  }
  "$value".Trim()
}

# That sentence in the language of the settings, or else in English.
function Format-Sentence([string] $Key, [string] $Format, [string[]] $Values) {
  try {
    $settings = [IO.File]::ReadAllLines([IO.Path]::Combine($Workspace, 'cyclegate.config.json')) -notmatch '^\s*//'
    $language = [regex]::Match("$settings", '"language"\s*:\s*"([a-z]+)"').Groups[1].Value
    $lines = [IO.File]::ReadAllLines([IO.Path]::Combine($PSScriptRoot, '..', 'language', $language, 'launcher.txt'))
    foreach ($line in $lines -like "$Key=*") { $Format = $line.Substring($Key.Length + 1) }
  } catch { <# English has no such file. #> }
  $parts = $Format -split '%s'
  -join (0..($parts.Count - 1) | ForEach-Object { $parts[$_] + $Values[$_] })
}

# The route that config/http.ts takes. Where no proxy is named, the system's own applies.
function Set-Proxy($Handler, [uri] $Url) {
  $direct = (Get-Setting 'NO_PROXY') -split '[,\s]+' -replace '^\*?\.|:\d+$' |
    Where-Object { $_ -eq '*' -or ".$($Url.Host)".EndsWith(".$_".ToLowerInvariant()) }
  if ($Url.IsLoopback -or $direct) { $Handler.UseProxy = $false; return }
  $named = if ($Url.Scheme -eq 'https') { Get-Setting 'HTTPS_PROXY' }
  if (-not $named) { $named = Get-Setting 'HTTP_PROXY' }
  if (-not $named) { return }
  $address = [uri] ($named -replace '^(?!\w+://)', 'http://')
  $proxy = [Net.WebProxy]::new($address)
  # .NET takes no login from the address.
  if ($address.UserInfo) {
    $user, $password = $address.UserInfo -split ':', 2 | ForEach-Object { [uri]::UnescapeDataString($_) }
    $proxy.Credentials = [Net.NetworkCredential]::new($user, "$password")
  }
  $Handler.Proxy = $proxy
}

# The answer's text, or nothing. An error is never shown, since it may hold the URL, which is a secret.
function Invoke-Request([string] $Url, [string] $Json) {
  try {
    Add-Type -AssemblyName System.Net.Http
    $handler = [Net.Http.HttpClientHandler]::new()
    Set-Proxy $handler $Url
    # Windows PowerShell may be set to older protocols than Telegram takes. 0 leaves the choice to the system.
    if ([int] [Net.ServicePointManager]::SecurityProtocol) { [Net.ServicePointManager]::SecurityProtocol = 'Tls12' }
    $client = [Net.Http.HttpClient]::new($handler)
    $client.Timeout = [timespan]::FromSeconds(10)
    $call = if ($Json) { $client.PostAsync($Url, [Net.Http.StringContent]::new($Json, [Text.Encoding]::UTF8, 'application/json')) } else { $client.GetAsync($Url) }
    $call.GetAwaiter().GetResult().Content.ReadAsStringAsync().GetAwaiter().GetResult()
  } catch { '' }
}

function Send-Message([string] $Text) {
  $base = Get-Setting 'TELEGRAM_API_BASE'
  if (-not $base) { $base = 'https://api.telegram.org' }
  $url = "$($base.TrimEnd('/'))/bot$((Get-Setting 'TELEGRAM_BOT_TOKEN') -replace '^bot')/sendMessage"
  $body = @{ chat_id = Get-Setting 'TELEGRAM_CHAT_ID'; text = $Text }
  $topic = Get-Setting 'TELEGRAM_THREAD_ID'
  # Topic 1 is General, which Telegram reaches only when no topic is named.
  if ($topic -match '^[0-9]{1,10}$' -and [long] $topic -gt 1) { $body.message_thread_id = [long] $topic }
  foreach ($pause in 1, 2, 4, 0) {
    $answer = Invoke-Request $url ($body | ConvertTo-Json -Compress)
    if ($answer -match '"ok":\s*true') { return $true }
    if ($answer -match '"migrate_to_chat_id":\s*(-?\d+)') {
      $body.chat_id = $Matches[1]
      $body.text += "`n" + (Format-Sentence 'chat-moved' 'Set TELEGRAM_CHAT_ID=%s' $body.chat_id)
    } elseif ($answer -match 'thread not found|TOPIC_') {
      $body.Remove('message_thread_id')
      $body.text += "`n" + (Format-Sentence 'topic-gone' 'Topic %s is missing or closed, so this went to the chat.' $topic)
    } elseif ($answer -match '"retry_after":\s*(\d+)') {
      if ([int] $Matches[1] -gt 10) { break }
      Start-Sleep ([int] $Matches[1])
    } else { Start-Sleep $pause }
  }
  $false
}

# The alert waits in Cyclegate's outbox until Telegram has taken it, so that the next run can send it otherwise.
function Send-Alert([string] $Headline, [string] $Reason, [string] $RunId) {
  $now = [DateTimeOffset]::UtcNow.ToUnixTimeMilliseconds()
  $id = if ($RunId) { $RunId } else { "launcher-$now-$PID" }
  $queued = [IO.Path]::Combine($Workspace, 'memory', 'outbox', "$id.json")
  if ($hasSettings) {
    try {
      $alert = @{ format = 1; runId = $id; queuedAt = $now; message = @{ headline = $Headline; body = @(@{ text = $Reason }); footer = @() } }
      $null = [IO.Directory]::CreateDirectory([IO.Path]::GetDirectoryName($queued))
      [IO.File]::WriteAllText("$queued.tmp", ($alert | ConvertTo-Json -Compress -Depth 5))
      [IO.File]::Move("$queued.tmp", $queued)
      # Tells the next run that this one has been announced.
      if ($RunId) { [IO.File]::WriteAllText([IO.Path]::Combine($Workspace, 'memory', 'running', "$RunId.announced"), '') }
    } catch { [Console]::Error.WriteLine('The alert could not be put in the outbox.') }
  }
  if (-not (Send-Message "$Headline`n$Reason")) { [Console]::Error.WriteLine('The alert was not delivered.') }
  elseif ([IO.File]::Exists($queued)) { [IO.File]::Delete($queued) }
}

function Send-Crash([string] $Exit, [string] $Reason, [string] $RunId) {
  $headline = "[!] cycle script crashed - exit $Exit"
  [Console]::Error.WriteLine("$headline`n$Reason")
  if ($Options -contains '--dry-run') { return }
  if ((Get-Setting 'TELEGRAM_BOT_TOKEN') -and (Get-Setting 'TELEGRAM_CHAT_ID')) { Send-Alert $headline $Reason $RunId }
  else { [Console]::Error.WriteLine('No message was sent: Telegram is not set up.') }
  $heartbeat = Get-Setting 'HEARTBEAT_URL'
  if (-not $heartbeat) { return }
  $address, $query = $heartbeat -split '(?=\?)', 2
  $null = Invoke-Request $(if ($address -like '*/api/push/*') { "${address}?status=down&msg=failed" } else { "$($address.TrimEnd('/'))/fail$query" })
}

if (-not $hasSettings) {
  Send-Crash 2 "There is no cyclegate.config.json in $Workspace. Name the workspace with -Workspace, or run `"cyclegate init`" there."
  exit 2
}
$program = if ([IO.File]::Exists($Node)) { $Node } else { (Get-Command $Node -CommandType Application -ErrorAction Ignore | Select-Object -First 1).Source }
if (-not $program) {
  Send-Crash 127 (Format-Sentence 'no-node' 'Node was not found (%s), so nothing ran in %s. Run "cyclegate schedule" again.' $Node, $Workspace)
  exit 4
}

# Cyclegate writes "open <run>" and then "ended" here. Its exit code cannot tell: a Node that fails to load it exits 1 too.
$receipt = [IO.Path]::Combine([IO.Path]::GetTempPath(), "cyclegate-receipt-$([guid]::NewGuid())")
function Read-Receipt { if ([IO.File]::Exists($receipt)) { [IO.File]::ReadAllText($receipt).Trim() } else { '' } }
$env:CYCLEGATE_RECEIPT = $receipt
try {
  & $program ([IO.Path]::Combine($PSScriptRoot, 'cyclegate.mjs')) run @Options --workspace $Workspace
  $status = $LASTEXITCODE
} catch { $status = 126 }
$env:CYCLEGATE_RECEIPT = $null

# A pipeline that has outlived its wrapper announces that itself, within moments.
foreach ($pause in 1, 1, 1, 2, 3) { if ((Read-Receipt) -like 'open *') { Start-Sleep $pause } }
$state = Read-Receipt
if ($state) { [IO.File]::Delete($receipt) }
if ($state -eq 'ended') { exit $(if ($status -in 0..4) { $status } else { 4 }) }

if ($state -like 'open *') { Send-Crash $status (Format-Sentence 'wrapper-died' 'The wrapper died in the middle of a run in %s.' $Workspace) $state.Substring(5) }
else { Send-Crash $status (Format-Sentence 'not-started' 'Cyclegate could not start in %s: Node or node_modules is broken. Run "npm ci" where Cyclegate is installed.' $Workspace) }
exit 4
