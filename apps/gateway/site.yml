# The figures and texts of the public site. To change any, put just those keys in a file of your
# own and name it in GUARDIANX_SITE_CONTENT. A list there replaces the whole list here.

# Marketing figures, shown as they are written. The README says what really ships.
# Any text below can quote one by its name in braces.
figures:
  frameworks: 20+
  integrations: 300+
  automated: up to 90%
  vendors: over 200
  founded: 2018
  support: 24/7

# With a URL here, the side navigation and the footer link to the source code.
repositoryUrl: null

# Shown on /testimonials, labelled as illustrations.
scenarios:
  - role: SOC analyst
    title: One incident in place of a page of alerts
    text: Someone guesses a password over SSH and gets in. The alerts gather into one incident, and by the time the analyst opens it GuardianY has checked the address, the account's habits and what came next. The block is waiting for approval.
  - role: Detection engineer
    title: A new rule, tried before it pages anyone
    text: A Sigma rule arrives with an advisory. The engineer pastes it in, backtests it on last week's events, runs it in silent mode, and adds one exception for the backup server.
  - role: Head of physical security
    title: A badge here and a sign-in far away
    text: An employee badges in at the office, and minutes later their account signs in from another country. Neither system would have minded. Together they raise an alert, on one timeline.
  - role: Compliance lead
    title: Evidence with a date on it
    text: The auditor asks whether administrators use a second factor. A check has asked the same of the running system every day, and its results are in the report. What nobody has assessed says so.
  - role: Platform operator
    title: A restart in the middle of the day
    text: A node dies while logs pour in. The pipeline resumes from its checkpoints, so what was accepted is stored once, and the same attackers are caught.
  - role: IT administrator
    title: A firewall that went quiet
    text: A change stops a firewall from sending logs. Its source turns silent and raises an alert that day, and not at the next investigation.

# A stage is shipped, next or later.
roadmap:
  - stage: shipped
    title: Collection and search
    text: Syslog, shippers, files, Microsoft 365 and cloud findings, under one set of field names.
  - stage: shipped
    title: Detection
    text: Native and Sigma rules, threat intelligence, and anomalies against learnt baselines.
  - stage: shipped
    title: Buildings
    text: Panels, doors and cameras, with detections that join them to the network.
  - stage: shipped
    title: Response
    text: Incidents, GuardianY, playbooks with approval, and notifications.
  - stage: shipped
    title: Compliance
    text: Controls of six frameworks, daily checks, attestations and a report for the auditor.
  - stage: shipped
    title: Packaged deployment
    text: A container image, a Compose file and a Helm chart.
  - stage: later
    title: Access by data
    text: Roles that see some sources and not others.
  - stage: later
    title: Trials with live vendors
    text: The collectors and building protocols, run against real tenants and hardware.

technicalRoadmap:
  - stage: shipped
    title: Replay without doubles
    text: Each stage checkpoints with its output, so a crash loses and repeats nothing that was accepted.
  - stage: shipped
    title: A columnar event store
    text: Compressed blocks in MongoDB, with filters that let a search skip most of them.
  - stage: shipped
    title: One engine everywhere
    text: The pipeline, search, backtests and the command line share one parser and one matcher.
  - stage: shipped
    title: Kubernetes
    text: A workload for each role, scaled by consumer lag, with TLS and SASL to Kafka.
  - stage: shipped
    title: Load and fault suites
    text: k6 scenarios, and faults injected under load.
  - stage: later
    title: Faster counts by field
    text: Counting by a field reads every block in range. It is the slowest kind of search.

pages:
  leadership:
    title: Leadership
    paragraphs:
      - GuardianX is self-hosted, so the people who answer for this installation are those of the organisation that runs it.
      - Its administrators decide who gets an account, what is collected, how long it is kept and which actions need approval. Write to them through the contact page.
  careers:
    title: Careers
    paragraphs:
      - No openings are listed at the moment.
      - If you work on detection, streaming systems or building security and would like to hear of one, leave a message on the contact page.
  privacy:
    title: Privacy Policy
    paragraphs:
      - This installation stores your name, your email address and a hash of your password, and any avatar, second factor or sign-in provider that you add.
      - Your sign-ins, changes and exports are written to an audit log, with your IP address and the name of your browser. Its cookies serve only to sign you in.
      - What you send through the contact form is kept, with your IP address, until an administrator deletes it. What you type to the assistant is not stored. These pages load nothing from other sites.
      - The organisation that runs it holds this data, and may pass your address or phone number to its mail and text services. Ask an administrator to see or delete your account.
  terms:
    title: Terms of Service
    paragraphs:
      - This installation of GuardianX is run by the organisation that hosts it, and its rules for the use of its systems apply here.
      - Your account is for you alone. Use what you see here only for the work that you were given access for.
      - An administrator decides what your account may do, and can end its sessions or delete it.
  contact:
    title: Contact
    paragraphs:
      - Ask for a demo, or leave a message. It goes to the administrators of this installation.

# Each reply is chosen by its keyword.
assistant:
  name: GuardianX Assistant
  welcome: Hello! I can answer questions about features, integrations, pricing, demos, support and the company.
  pricing: GuardianX runs on your own servers, and nothing in it meters events or users. For commercial terms, contact sales.
  demo: The demo plays a made-up company under attack, in its network and its buildings. Request one, or sign in and start it from the dashboard.
  integration: GuardianX integrates with {vendors} vendors. It speaks syslog, Splunk HEC, Elasticsearch and OTLP, collects from Microsoft 365, AWS and threat feeds, and listens to alarm panels, doors and cameras.
  company: GuardianX was founded in {founded}, to watch an organisation's computers and its buildings together.
  feature: It collects and searches logs, runs Sigma and its own rules, learns what is ordinary, investigates incidents, responds with your approval and gathers compliance evidence.
  support: Support is available {support}. Leave a message, and say what you did and what you saw.
  otherwise: I do not have an answer to that. Please contact one of our specialists.
