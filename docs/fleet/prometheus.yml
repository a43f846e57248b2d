rule_files:
  - alerts.yml

scrape_configs:
  - job_name: vitrine
    scrape_interval: 1m
    scheme: https
    authorization:
      credentials_file: vitrine-token
    tls_config:
      # Every kiosk's certificate, one after another.
      ca_file: kiosks.pem
    static_configs:
      - targets: [foyer.local, hall-1.local, hall-2.local]
