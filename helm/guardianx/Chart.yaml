apiVersion: v2
name: guardianx
description: 'A self-hosted security platform: logs in, correlated alerts out.'
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.27.0-0'
keywords: [security, siem, logs, sigma]
