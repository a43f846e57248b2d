# Publishes a zip file to every kiosk of an inventory. It needs no SSH. See ../fleet.md.
#
#   ansible-playbook -i inventory.yml publish.yml -e exhibit=coast.zip
- name: Publish an exhibit
  hosts: kiosks
  connection: local
  gather_facts: false
  # If the first kiosk fails, the others are left alone.
  serial: [1, 100%]
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
    studio: "https://{{ inventory_hostname }}:{{ studio_port | default(443) }}"
  module_defaults:
    ansible.builtin.uri:
      headers:
        Authorization: "Bearer {{ studio_token }}"
      ca_path: "{{ inventory_dir }}/certificates/{{ inventory_hostname }}.pem"
      use_proxy: false
      use_netrc: false
      follow_redirects: none
  tasks:
    # A large upload that is refused at once would show only as a broken connection.
    - name: Wait until the kiosk is running, and nothing else is being published
      ansible.builtin.uri:
        url: "{{ studio }}/api/kiosk"
      register: kiosk
      until: >-
        kiosk is failed or
        (kiosk.json.status is not none and
         (kiosk.json.publication is none or kiosk.json.publication.result is not none))
      retries: 60
      delay: 10

    - name: Send the zip file, and wait for the kiosk's verdict
      ansible.builtin.uri:
        url: "{{ studio }}/api/publish/zip"
        method: PUT
        # A relative path starts from where the command is run.
        src: "{{ exhibit | realpath }}"
        remote_src: true
        timeout: 3600
        status_code: [200, 400, 409, 422, 503, 507]
      register: answer
      changed_when: answer.json.verdict | default('') == 'updated'

    - name: Stop if the kiosk did not take it
      ansible.builtin.fail:
        msg: "{{ answer.json.problems | default(answer.json.error) }}"
      when: answer.status != 200

    - name: Show the kiosk's notes
      ansible.builtin.debug:
        var: answer.json.notes
      when: answer.json.notes | length > 0
