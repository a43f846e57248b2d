kiosks:
  hosts:
    foyer.local:
    hall-1.local:
    hall-2.local:
  vars:
    # The studio_token of their kiosk.ini. Ansible Vault can hold it instead.
    studio_token: "{{ lookup('env', 'VITRINE_TOKEN') }}"
