# Publishes a zip file to every kiosk of an inventory. It needs no SSH. See ../fleet.md.
#
#   ansible-playbook -i inventory.yml publish.yml -e exhibit=coast.zip
- name: Publish an exhibit
  hosts: kiosks
  connection: local
  gather_facts: false
  # If the first kiosk does not take it, the others are left alone.
  serial: [1, 100%]
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
  tasks:
    - name: Send the zip file, and wait for the kiosk's verdict
      ansible.builtin.uri:
        url: "https://{{ inventory_hostname }}:{{ studio_port | default(443) }}/api/publish/zip"
        method: PUT
        # A relative path starts from where the command is run.
        src: "{{ exhibit | realpath }}"
        remote_src: true
        headers:
          Authorization: "Bearer {{ studio_token }}"
          Content-Type: application/zip
        ca_path: "{{ inventory_dir }}/certificates/{{ inventory_hostname }}.pem"
        use_proxy: false
        use_netrc: false
        follow_redirects: none
        timeout: 3600
      register: answer
      # Another publication is under way.
      until: answer.status | default(0) != 409
      retries: 30
      delay: 10
      changed_when: answer.json.verdict | default('') == 'updated'

    - name: Show the kiosk's notes
      ansible.builtin.debug:
        var: answer.json.notes
      when: answer.json.notes | length > 0
