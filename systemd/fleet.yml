# Installs a bundle on every kiosk, one first and then five at a time, and collects their status.
#   ansible-playbook -i kiosks.ini systemd/fleet.yml -e bundle=$PWD/kiosk.run
# Without a bundle it only collects. A host's `location` variable sets its site.location.
- name: Update the kiosks
  hosts: all
  become: true
  gather_facts: false
  serial: [1, 5]
  max_fail_percentage: 0
  vars:
    copy: /var/tmp/guidepost.run
    options: "{{ ['--location', location | join(',') if location is not string else location] if location is defined else [] }}"
    # A bundle's second line is its checksum.
    wanted: "{{ lookup('pipe', 'head -n 2 ' ~ (bundle | quote)) | checksum }} {{ options | join(' ') }}"
    record: /opt/guidepost/current/pushed
  tasks:
    - when: bundle is defined
      block:
        - name: See what was pushed last
          ansible.builtin.command: cat {{ record }}
          register: pushed
          changed_when: false
          failed_when: false
        - when: pushed.stdout != wanted
          block:
            - name: Copy the bundle
              ansible.builtin.copy: { src: "{{ bundle }}", dest: "{{ copy }}", mode: "0600" }
            - name: Install it, which tests it first and rolls back on failure
              ansible.builtin.command: { argv: "{{ ['sh', copy] + options }}" }
            - name: Record it
              ansible.builtin.copy: { content: "{{ wanted }}", dest: "{{ record }}", mode: "0644" }
          always:
            - name: Remove the copy
              ansible.builtin.file: { path: "{{ copy }}", state: absent }

- name: Collect status
  hosts: all
  become: true
  gather_facts: false
  tasks:
    - name: Ask the kiosk
      ansible.builtin.command: /usr/local/bin/guidepost status --json
      register: status
      changed_when: false
      failed_when: not status.stdout
    - name: Save it as status-HOST.json
      ansible.builtin.copy:
        content: "{{ status.stdout }}"
        dest: "{{ lookup('env', 'PWD') }}/status-{{ inventory_hostname }}.json"
        mode: "0644"
      delegate_to: localhost
      connection: local
      become: false
      changed_when: false
    - name: Fail for a kiosk that is stopped or has a fault
      ansible.builtin.assert:
        that: status.rc == 0
        fail_msg: "{{ (status.stdout | from_json).state }} {{ (status.stdout | from_json).faults }}"
        quiet: true
